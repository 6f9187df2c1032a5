<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="fittings" tilewidth="1920" tileheight="624" tilecount="39" columns="0">
 <grid orientation="orthogonal" width="1" height="1" />
 <tile id="0" type="chest">
  <properties>
   <property name="shadow" type="float" value="0.3" />
  </properties>
  <image source="chest.png" width="48" height="34" />
  <objectgroup draworder="index">
   <object id="1" type="chest" x="0" y="0.2">
    <polygon points="0,0 48,0 48,33.6 0,33.6" />
   </object>
  </objectgroup>
 </tile>
 <tile id="1" type="wall">
  <properties>
   <property name="label" type="string" value="wall" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="wall-2.png" width="192" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="28.8" y="28.8">
    <polygon points="0,0 134.4,0 134.4,38.4 0,38.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="wall">
  <properties>
   <property name="label" type="string" value="wall" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="wall-3.png" width="240" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="28.8" y="28.8">
    <polygon points="0,0 182.4,0 182.4,38.4 0,38.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="wall">
  <properties>
   <property name="label" type="string" value="short wall" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="wall-4.png" width="288" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="28.8" y="28.8">
    <polygon points="0,0 230.4,0 230.4,38.4 0,38.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="wall">
  <properties>
   <property name="label" type="string" value="wall" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="wall-6.png" width="384" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="28.8" y="28.8">
    <polygon points="0,0 326.4,0 326.4,38.4 0,38.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="wall">
  <properties>
   <property name="label" type="string" value="wall" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="wall-7.png" width="432" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="28.8" y="28.8">
    <polygon points="0,0 374.4,0 374.4,38.4 0,38.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="wall">
  <properties>
   <property name="label" type="string" value="wall" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="wall-8.png" width="480" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="28.8" y="28.8">
    <polygon points="0,0 422.4,0 422.4,38.4 0,38.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="wall">
  <properties>
   <property name="label" type="string" value="wall" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="wall-9.png" width="528" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="28.8" y="28.8">
    <polygon points="0,0 470.4,0 470.4,38.4 0,38.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="8" type="wall">
  <properties>
   <property name="label" type="string" value="wall" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="wall-10.png" width="576" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="28.8" y="28.8">
    <polygon points="0,0 518.4,0 518.4,38.4 0,38.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="wall">
  <properties>
   <property name="label" type="string" value="wall" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="wall-12.png" width="672" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="28.8" y="28.8">
    <polygon points="0,0 614.4,0 614.4,38.4 0,38.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="10" type="wall">
  <properties>
   <property name="label" type="string" value="wall" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="wall-14.png" width="768" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="28.8" y="28.8">
    <polygon points="0,0 710.4,0 710.4,38.4 0,38.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="11" type="wall">
  <properties>
   <property name="label" type="string" value="wall" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="wall-15.png" width="816" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="28.8" y="28.8">
    <polygon points="0,0 758.4,0 758.4,38.4 0,38.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="12" type="wall">
  <properties>
   <property name="label" type="string" value="wall" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="wall-38.png" width="1920" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="28.8" y="28.8">
    <polygon points="0,0 1862.4,0 1862.4,38.4 0,38.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="13" type="wall">
  <properties>
   <property name="label" type="string" value="doorway" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="doorway.png" width="422" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="28.6" y="28.8">
    <polygon points="0,0 105.6,0 105.6,38.4 0,38.4" />
   </object>
   <object id="2" type="wall" x="287.8" y="28.8">
    <polygon points="0,0 105.6,0 105.6,38.4 0,38.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="14" type="wall">
  <properties>
   <property name="label" type="string" value="pillar" />
   <property name="shadow" type="float" value="0.7" />
  </properties>
  <image source="pillar.png" width="96" height="96" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="19.2" y="19.2">
    <polygon points="0,0 57.6,0 57.6,57.6 0,57.6" />
   </object>
  </objectgroup>
 </tile>
 <tile id="15">
  <image source="sill.png" width="192" height="24" />
 </tile>
 <tile id="16">
  <image source="exit.png" width="192" height="60" />
 </tile>
 <tile id="17">
  <image source="rug-great.png" width="648" height="624" />
 </tile>
 <tile id="18">
  <image source="rug-teal.png" width="355" height="235" />
 </tile>
 <tile id="19">
  <image source="rug-red.png" width="355" height="235" />
 </tile>
 <tile id="20">
  <image source="rug-round.png" width="288" height="264" />
 </tile>
 <tile id="21">
  <image source="rug-runner.png" width="720" height="120" />
 </tile>
 <tile id="22" type="furniture">
  <properties>
   <property name="label" type="string" value="dining table" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="dining-table.png" width="240" height="154" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.6" y="9.8">
    <polygon points="0,0 220.8,0 220.8,134.4 0,134.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="23" type="furniture">
  <properties>
   <property name="label" type="string" value="counting desk" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="counting-desk.png" width="240" height="154" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.6" y="9.8">
    <polygon points="0,0 220.8,0 220.8,134.4 0,134.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="24" type="furniture">
  <properties>
   <property name="label" type="string" value="kitchen table" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="kitchen-table.png" width="240" height="154" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.6" y="9.8">
    <polygon points="0,0 220.8,0 220.8,134.4 0,134.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="25" type="furniture">
  <properties>
   <property name="label" type="string" value="bed" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="bed.png" width="240" height="154" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.6" y="9.8">
    <polygon points="0,0 220.8,0 220.8,134.4 0,134.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="26" type="furniture">
  <properties>
   <property name="label" type="string" value="cargo" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="cargo.png" width="240" height="154" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.6" y="9.8">
    <polygon points="0,0 220.8,0 220.8,134.4 0,134.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="27" type="furniture">
  <properties>
   <property name="label" type="string" value="cloth counter" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="cloth-counter.png" width="240" height="154" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.6" y="9.8">
    <polygon points="0,0 220.8,0 220.8,134.4 0,134.4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="28" type="furniture">
  <properties>
   <property name="label" type="string" value="bookcase" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="bookcase.png" width="211" height="67" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.5" y="9.5">
    <polygon points="0,0 192,0 192,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="29" type="furniture">
  <properties>
   <property name="label" type="string" value="wine rack" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="wine-rack.png" width="211" height="67" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.5" y="9.5">
    <polygon points="0,0 192,0 192,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="30" type="furniture">
  <properties>
   <property name="label" type="string" value="dresser" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="dresser.png" width="211" height="67" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.5" y="9.5">
    <polygon points="0,0 192,0 192,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="31" type="furniture">
  <properties>
   <property name="label" type="string" value="hearth" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="hearth.png" width="211" height="67" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.5" y="9.5">
    <polygon points="0,0 192,0 192,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="32" type="furniture">
  <properties>
   <property name="label" type="string" value="settle" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="settle.png" width="211" height="67" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.5" y="9.5">
    <polygon points="0,0 192,0 192,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="33" type="furniture">
  <properties>
   <property name="label" type="string" value="crates" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="crates.png" width="115" height="115" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.5" y="9.5">
    <polygon points="0,0 96,0 96,96 0,96" />
   </object>
  </objectgroup>
 </tile>
 <tile id="34" type="furniture">
  <properties>
   <property name="label" type="string" value="barrels" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="barrels.png" width="115" height="115" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.5" y="9.5">
    <polygon points="0,0 96,0 96,96 0,96" />
   </object>
  </objectgroup>
 </tile>
 <tile id="35" type="furniture">
  <properties>
   <property name="label" type="string" value="spice sacks" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="spice-sacks.png" width="115" height="115" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.5" y="9.5">
    <polygon points="0,0 96,0 96,96 0,96" />
   </object>
  </objectgroup>
 </tile>
 <tile id="36" type="furniture">
  <properties>
   <property name="label" type="string" value="planter" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="planter.png" width="115" height="115" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.5" y="9.5">
    <polygon points="0,0 96,0 96,96 0,96" />
   </object>
  </objectgroup>
 </tile>
 <tile id="37" type="furniture">
  <properties>
   <property name="label" type="string" value="card table" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="card-table.png" width="154" height="154" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.8" y="9.8" width="134.4" height="134.4">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="38" type="furniture">
  <properties>
   <property name="label" type="string" value="supper table" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.35" />
  </properties>
  <image source="supper-table.png" width="154" height="154" />
  <objectgroup draworder="index">
   <object id="1" type="furniture" x="9.8" y="9.8" width="134.4" height="134.4">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
</tileset>
