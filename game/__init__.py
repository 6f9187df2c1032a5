"""Sandtable: four wargame scenarios, drawn and refereed. See docs/architecture.md."""
