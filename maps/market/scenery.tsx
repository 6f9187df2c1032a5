<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="scenery" tilewidth="528" tileheight="408" tilecount="14" columns="0">
 <grid orientation="orthogonal" width="1" height="1" />
 <tile id="0" type="scenery">
  <properties>
   <property name="label" type="string" value="fruit stalls" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="1.4" />
   <property name="size" type="int" value="3" />
  </properties>
  <image source="stalls-fruit.png" width="528" height="240" />
  <objectgroup draworder="index">
   <object id="1" type="obstructing" x="24" y="18">
    <polygon points="0,0 480,0 480,204 0,204" />
   </object>
  </objectgroup>
 </tile>
 <tile id="1" type="scenery">
  <properties>
   <property name="label" type="string" value="spice stalls" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="1.4" />
   <property name="size" type="int" value="3" />
  </properties>
  <image source="stalls-spice.png" width="528" height="240" />
  <objectgroup draworder="index">
   <object id="1" type="obstructing" x="24" y="18">
    <polygon points="0,0 480,0 480,204 0,204" />
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="scenery">
  <properties>
   <property name="label" type="string" value="jade storehouse" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="2.0" />
   <property name="size" type="int" value="4" />
  </properties>
  <image source="storehouse-jade.png" width="480" height="408" />
  <objectgroup draworder="index">
   <object id="1" type="obstructing" x="24" y="24">
    <polygon points="0,0 432,0 432,360 0,360" />
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="scenery">
  <properties>
   <property name="label" type="string" value="blue storehouse" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="2.0" />
   <property name="size" type="int" value="4" />
  </properties>
  <image source="storehouse-blue.png" width="480" height="408" />
  <objectgroup draworder="index">
   <object id="1" type="obstructing" x="24" y="24">
    <polygon points="0,0 432,0 432,360 0,360" />
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="scenery">
  <properties>
   <property name="label" type="string" value="fruit baskets" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.45" />
   <property name="size" type="int" value="1" />
  </properties>
  <image source="baskets-fruit.png" width="408" height="168" />
  <objectgroup draworder="index">
   <object id="1" type="hindering" x="23.73" y="83.67">
    <polygon points="0,0 40.55,-26.59 84.94,-46.12 131.94,-58.05 180.27,-62.07 228.59,-58.05 275.59,-46.12 319.98,-26.59 360.53,0 307.34,68.08 278.75,49.34 247.46,35.57 214.33,27.16 180.27,24.33 146.2,27.16 113.07,35.57 81.78,49.34 53.19,68.08" />
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="scenery">
  <properties>
   <property name="label" type="string" value="vegetable baskets" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.45" />
   <property name="size" type="int" value="1" />
  </properties>
  <image source="baskets-greens.png" width="408" height="168" />
  <objectgroup draworder="index">
   <object id="1" type="hindering" x="23.73" y="83.67">
    <polygon points="0,0 40.55,-26.59 84.94,-46.12 131.94,-58.05 180.27,-62.07 228.59,-58.05 275.59,-46.12 319.98,-26.59 360.53,0 307.34,68.08 278.75,49.34 247.46,35.57 214.33,27.16 180.27,24.33 146.2,27.16 113.07,35.57 81.78,49.34 53.19,68.08" />
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="scenery">
  <properties>
   <property name="label" type="string" value="rice sacks" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.1" />
   <property name="size" type="int" value="1" />
  </properties>
  <image source="sacks-rice.png" width="456" height="336" />
  <objectgroup draworder="index">
   <object id="1" type="cluttered" x="24" y="144">
    <polygon points="0,0 36,-84 132,-120 264,-120 372,-72 408,24 372,132 276,168 132,168 36,120" />
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="scenery">
  <properties>
   <property name="label" type="string" value="grain sacks" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.1" />
   <property name="size" type="int" value="1" />
  </properties>
  <image source="sacks-grain.png" width="456" height="336" />
  <objectgroup draworder="index">
   <object id="1" type="cluttered" x="24" y="144">
    <polygon points="0,0 36,-84 132,-120 264,-120 372,-72 408,24 372,132 276,168 132,168 36,120" />
   </object>
  </objectgroup>
 </tile>
 <tile id="8" type="vessel">
  <image source="vessel.png" width="60" height="60" />
  <objectgroup draworder="index">
   <object id="1" type="vessel" x="6" y="6" width="48" height="48">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="component">
  <image source="component-air.png" width="60" height="60" />
  <objectgroup draworder="index">
   <object id="1" type="component" x="6" y="6" width="48" height="48">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="10" type="component">
  <image source="component-earth.png" width="60" height="60" />
  <objectgroup draworder="index">
   <object id="1" type="component" x="6" y="6" width="48" height="48">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="11" type="component">
  <image source="component-water.png" width="60" height="60" />
  <objectgroup draworder="index">
   <object id="1" type="component" x="6" y="6" width="48" height="48">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="12" type="component">
  <image source="component-fire.png" width="60" height="60" />
  <objectgroup draworder="index">
   <object id="1" type="component" x="6" y="6" width="48" height="48">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="13">
  <image source="vessel-open.png" width="60" height="60" />
 </tile>
</tileset>
