<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="floors" tilewidth="48" tileheight="48" tilecount="1152" columns="48">
 <image source="floors.jpg" width="2304" height="1152" />
</tileset>
