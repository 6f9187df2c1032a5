<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="lanterns" tilewidth="480" tileheight="120" tilecount="3" columns="0">
 <grid orientation="orthogonal" width="1" height="1" />
 <tile id="0">
  <image source="lantern-red.png" width="120" height="120" />
 </tile>
 <tile id="1">
  <image source="lantern-amber.png" width="120" height="120" />
 </tile>
 <tile id="2">
  <image source="cord.png" width="480" height="96" />
 </tile>
</tileset>
