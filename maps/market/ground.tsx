<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="192" tileheight="192" tilecount="108" columns="12">
 <image source="ground.jpg" width="2304" height="1728" />
</tileset>
