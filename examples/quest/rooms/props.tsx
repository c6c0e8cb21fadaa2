<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="48" tileheight="80" tilecount="5" columns="0">
 <tile id="0">
  <image source="../art/oak.png" width="32" height="32"/>
 </tile>
 <tile id="1">
  <image source="../art/pine.png" width="32" height="32"/>
 </tile>
 <tile id="2">
  <image source="../art/red-cottage.png" width="48" height="48"/>
 </tile>
 <tile id="3">
  <image source="../art/blue-cottage.png" width="48" height="48"/>
 </tile>
 <tile id="4">
  <image source="../art/lighthouse.png" width="48" height="80"/>
 </tile>
</tileset>
