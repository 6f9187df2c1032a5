<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="hexes" tilewidth="70" tileheight="80" tilecount="11" columns="11">
 <image source="hexes.png" width="770" height="80" />
</tileset>