<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cliffs" tilewidth="12" tileheight="12" tilecount="45" columns="9">
 <image source="../sheet.png" width="108" height="60"/>
 <tile id="0">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="platform" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9" type="climber"/>
 <tile id="14" type="crab"/>
 <tile id="16" type="gull"/>
 <tile id="19" type="lift"/>
 <tile id="21" type="pearl"/>
 <tile id="23" type="flag"/>
 <tile id="25" type="urchin"/>
 <tile id="26" type="spring"/>
 <tile id="36">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,12 12,0 12,12"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="37">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,12 12,6 12,12"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="38">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,6 12,0 12,12 0,12"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="39" type="crate"/>
</tileset>
