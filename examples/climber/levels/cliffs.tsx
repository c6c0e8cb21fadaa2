<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cliffs" tilewidth="12" tileheight="12" tilecount="36" columns="9">
 <image source="../sheet.png" width="108" height="48"/>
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
</tileset>
