<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="terrain" tilewidth="648" tileheight="528" tilecount="27" columns="0">
 <grid orientation="orthogonal" width="1" height="1" />
 <tile id="0" type="tent">
  <properties>
   <property name="label" type="string" value="red tent" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.9" />
  </properties>
  <image source="tent-red.png" width="216" height="216" />
  <objectgroup draworder="index">
   <object id="1" type="floor" x="31.2" y="50.4">
    <polygon points="0,0 153.6,0 153.6,115.2 0,115.2" />
   </object>
   <object id="2" type="door" x="108" y="165.6">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <properties>
   <property name="shadow" type="float" value="0.25" />
  </properties>
  <image source="tent-red-open.png" width="216" height="216" />
 </tile>
 <tile id="2">
  <properties>
   <property name="shadow" type="float" value="0.15" />
  </properties>
  <image source="tent-red-collapsed.png" width="216" height="216" />
 </tile>
 <tile id="3" type="tent">
  <properties>
   <property name="label" type="string" value="teal tent" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.9" />
  </properties>
  <image source="tent-teal.png" width="216" height="216" />
  <objectgroup draworder="index">
   <object id="1" type="floor" x="33.6" y="33.6" width="148.8" height="148.8">
    <ellipse />
   </object>
   <object id="2" type="door" x="108" y="182.4">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <properties>
   <property name="shadow" type="float" value="0.25" />
  </properties>
  <image source="tent-teal-open.png" width="216" height="216" />
 </tile>
 <tile id="5">
  <properties>
   <property name="shadow" type="float" value="0.15" />
  </properties>
  <image source="tent-teal-collapsed.png" width="216" height="216" />
 </tile>
 <tile id="6" type="tent">
  <properties>
   <property name="label" type="string" value="saffron tent" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.9" />
  </properties>
  <image source="tent-saffron.png" width="216" height="216" />
  <objectgroup draworder="index">
   <object id="1" type="floor" x="31.2" y="50.4">
    <polygon points="0,0 153.6,0 153.6,115.2 0,115.2" />
   </object>
   <object id="2" type="door" x="108" y="165.6">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <properties>
   <property name="shadow" type="float" value="0.25" />
  </properties>
  <image source="tent-saffron-open.png" width="216" height="216" />
 </tile>
 <tile id="8">
  <properties>
   <property name="shadow" type="float" value="0.15" />
  </properties>
  <image source="tent-saffron-collapsed.png" width="216" height="216" />
 </tile>
 <tile id="9" type="tent">
  <properties>
   <property name="label" type="string" value="blue tent" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.9" />
  </properties>
  <image source="tent-blue.png" width="216" height="216" />
  <objectgroup draworder="index">
   <object id="1" type="floor" x="31.2" y="50.4">
    <polygon points="0,0 153.6,0 153.6,115.2 0,115.2" />
   </object>
   <object id="2" type="door" x="108" y="165.6">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="10">
  <properties>
   <property name="shadow" type="float" value="0.25" />
  </properties>
  <image source="tent-blue-open.png" width="216" height="216" />
 </tile>
 <tile id="11">
  <properties>
   <property name="shadow" type="float" value="0.15" />
  </properties>
  <image source="tent-blue-collapsed.png" width="216" height="216" />
 </tile>
 <tile id="12" type="tent">
  <properties>
   <property name="label" type="string" value="purple tent" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.9" />
  </properties>
  <image source="tent-purple.png" width="216" height="216" />
  <objectgroup draworder="index">
   <object id="1" type="floor" x="33.6" y="33.6" width="148.8" height="148.8">
    <ellipse />
   </object>
   <object id="2" type="door" x="108" y="182.4">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="13">
  <properties>
   <property name="shadow" type="float" value="0.25" />
  </properties>
  <image source="tent-purple-open.png" width="216" height="216" />
 </tile>
 <tile id="14">
  <properties>
   <property name="shadow" type="float" value="0.15" />
  </properties>
  <image source="tent-purple-collapsed.png" width="216" height="216" />
 </tile>
 <tile id="15" type="tent">
  <properties>
   <property name="label" type="string" value="green tent" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.9" />
  </properties>
  <image source="tent-green.png" width="216" height="216" />
  <objectgroup draworder="index">
   <object id="1" type="floor" x="33.6" y="33.6" width="148.8" height="148.8">
    <ellipse />
   </object>
   <object id="2" type="door" x="108" y="182.4">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="16">
  <properties>
   <property name="shadow" type="float" value="0.25" />
  </properties>
  <image source="tent-green-open.png" width="216" height="216" />
 </tile>
 <tile id="17">
  <properties>
   <property name="shadow" type="float" value="0.15" />
  </properties>
  <image source="tent-green-collapsed.png" width="216" height="216" />
 </tile>
 <tile id="18" type="tent">
  <properties>
   <property name="label" type="string" value="black tent" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.9" />
  </properties>
  <image source="tent-black.png" width="216" height="216" />
  <objectgroup draworder="index">
   <object id="1" type="floor" x="33.6" y="33.6" width="148.8" height="148.8">
    <ellipse />
   </object>
   <object id="2" type="door" x="108" y="182.4">
    <point />
   </object>
  </objectgroup>
 </tile>
 <tile id="19">
  <properties>
   <property name="shadow" type="float" value="0.25" />
  </properties>
  <image source="tent-black-open.png" width="216" height="216" />
 </tile>
 <tile id="20">
  <properties>
   <property name="shadow" type="float" value="0.15" />
  </properties>
  <image source="tent-black-collapsed.png" width="216" height="216" />
 </tile>
 <tile id="21" type="ruin">
  <properties>
   <property name="label" type="string" value="ruined shrine" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.75" />
  </properties>
  <image source="ruined-shrine.png" width="408" height="360" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="31.2" y="31.2">
    <polygon points="0,0 220.8,0 220.8,28.8 0,28.8" />
   </object>
   <object id="2" type="wall" x="31.2" y="60">
    <polygon points="0,0 28.8,0 28.8,115.2 0,115.2" />
   </object>
   <object id="3" type="low-wall" x="348" y="31.2">
    <polygon points="0,0 28.8,0 28.8,144 0,144" />
   </object>
   <object id="4" type="low-wall" x="31.2" y="300">
    <polygon points="0,0 124.8,0 124.8,28.8 0,28.8" />
   </object>
   <object id="5" type="wall" x="242.4" y="300">
    <polygon points="0,0 134.4,0 134.4,28.8 0,28.8" />
   </object>
   <object id="6" type="wall" x="348" y="252">
    <polygon points="0,0 28.8,0 28.8,48 0,48" />
   </object>
   <object id="7" type="wall" x="129.6" y="177.6">
    <polygon points="0,0 43.2,0 43.2,43.2 0,43.2" />
   </object>
   <object id="8" type="wall" x="240" y="177.6">
    <polygon points="0,0 43.2,0 43.2,43.2 0,43.2" />
   </object>
  </objectgroup>
 </tile>
 <tile id="22" type="ruin">
  <properties>
   <property name="label" type="string" value="ruined house" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.75" />
  </properties>
  <image source="ruined-house.png" width="379" height="331" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="175.1" y="31.1">
    <polygon points="0,0 172.8,0 172.8,28.8 0,28.8" />
   </object>
   <object id="2" type="wall" x="319.1" y="59.9">
    <polygon points="0,0 28.8,0 28.8,124.8 0,124.8" />
   </object>
   <object id="3" type="low-wall" x="31.1" y="31.1">
    <polygon points="0,0 72,0 72,28.8 0,28.8" />
   </object>
   <object id="4" type="wall" x="31.1" y="151.1">
    <polygon points="0,0 28.8,0 28.8,120 0,120" />
   </object>
   <object id="5" type="wall" x="31.1" y="271.1">
    <polygon points="0,0 115.2,0 115.2,28.8 0,28.8" />
   </object>
   <object id="6" type="low-wall" x="223.1" y="271.1">
    <polygon points="0,0 115.2,0 115.2,28.8 0,28.8" />
   </object>
  </objectgroup>
 </tile>
 <tile id="23" type="ruin">
  <properties>
   <property name="label" type="string" value="ruined gate" />
   <property name="placeable" type="bool" value="true" />
   <property name="shadow" type="float" value="0.75" />
  </properties>
  <image source="ruined-gate.png" width="427" height="283" />
  <objectgroup draworder="index">
   <object id="1" type="wall" x="31.1" y="31.1">
    <polygon points="0,0 139.2,0 139.2,28.8 0,28.8" />
   </object>
   <object id="2" type="wall" x="256.7" y="31.1">
    <polygon points="0,0 139.2,0 139.2,28.8 0,28.8" />
   </object>
   <object id="3" type="low-wall" x="31.1" y="59.9">
    <polygon points="0,0 28.8,0 28.8,105.6 0,105.6" />
   </object>
   <object id="4" type="wall" x="367.1" y="59.9">
    <polygon points="0,0 28.8,0 28.8,67.2 0,67.2" />
   </object>
   <object id="5" type="low-wall" x="290.3" y="223.1">
    <polygon points="0,0 105.6,0 105.6,28.8 0,28.8" />
   </object>
   <object id="6" type="wall" x="100.7" y="206.3">
    <polygon points="0,0 43.2,0 43.2,43.2 0,43.2" />
   </object>
   <object id="7" type="wall" x="191.9" y="148.7">
    <polygon points="0,0 43.2,0 43.2,43.2 0,43.2" />
   </object>
  </objectgroup>
 </tile>
 <tile id="24" type="dune">
  <properties>
   <property name="label" type="string" value="long dune" />
   <property name="placeable" type="bool" value="true" />
  </properties>
  <image source="long-dune.png" width="648" height="384" />
  <objectgroup draworder="index">
   <object id="1" type="dune" x="596.18" y="183.64">
    <polygon points="0,0 -9,24.93 -44.34,44.91 -100.46,70.03 -171.88,97.61 -253.82,112.47 -338.44,112.15 -414.44,113.78 -473.65,121.34 -512.28,122.67 -528.87,104.57 -522.71,63.53 -494.17,4.94 -444.21,-55.04 -374.54,-92.57 -292.16,-104.97 -207.98,-107.12 -130.22,-98.79 -64.87,-71.49 -19.42,-34.2" />
   </object>
  </objectgroup>
 </tile>
 <tile id="25" type="dune">
  <properties>
   <property name="label" type="string" value="high dune" />
   <property name="placeable" type="bool" value="true" />
  </properties>
  <image source="high-dune.png" width="528" height="528" />
  <objectgroup draworder="index">
   <object id="1" type="dune" x="474.47" y="122.68">
    <polygon points="0,0 9.5,24.74 -9.17,54.92 -47.9,93.24 -92.62,145.2 -132.27,211.74 -174.41,276.02 -225.72,322.05 -276.33,349.67 -315.48,361.41 -344.2,351.75 -363.98,317.74 -371.8,263.71 -364.19,197.37 -342.33,124.83 -310.62,51.14 -260.54,-5.99 -186.37,-31.44 -104.65,-31.04 -39.01,-18.93" />
   </object>
  </objectgroup>
 </tile>
 <tile id="26" type="oasis">
  <properties>
   <property name="label" type="string" value="oasis" />
   <property name="placeable" type="bool" value="true" />
  </properties>
  <image source="oasis.png" width="624" height="504" />
  <objectgroup draworder="index">
   <object id="1" type="water" x="487.78" y="252">
    <polygon points="0,0 -4.36,31.5 -20.04,61.66 -53.59,83.79 -98.06,92.31 -138.5,95.39 -175.78,105.21 -221.41,116.77 -270.81,112.87 -305.75,89.12 -321.99,57.88 -331.07,28.53 -336,0 -328.91,-28.14 -311.02,-53.54 -291.18,-79.13 -266.06,-107.22 -225.47,-127.16 -175.78,-125.19 -134.45,-105.78 -102.81,-86.66 -68.16,-73.8 -31,-57.32 -6.51,-31.1" />
   </object>
   <object id="2" type="palm" x="117.6" y="177.6" width="24" height="24">
    <ellipse />
   </object>
   <object id="3" type="palm" x="218.4" y="100.8" width="24" height="24">
    <ellipse />
   </object>
   <object id="4" type="palm" x="444" y="139.2" width="24" height="24">
    <ellipse />
   </object>
   <object id="5" type="palm" x="501.6" y="249.6" width="24" height="24">
    <ellipse />
   </object>
   <object id="6" type="palm" x="170.4" y="360" width="24" height="24">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
</tileset>
