<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sand" tilewidth="48" tileheight="48" tilecount="2304" columns="48">
 <image source="sand.jpg" width="2304" height="2304" />
</tileset>
