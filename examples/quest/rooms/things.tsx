<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="16" tileheight="16" tilecount="72" columns="12">
 <image source="../art/things.png" width="192" height="96"/>
</tileset>
