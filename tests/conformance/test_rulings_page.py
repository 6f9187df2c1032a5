from assets.generators.rulings_page import PAGE, page


def test_the_rulings_page_is_current():
    current = PAGE.read_text("utf-8") == page()
    assert current, "run: python -m assets.generators.rulings_page"
