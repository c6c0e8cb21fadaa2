<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" tilecount="96" columns="12">
 <image source="../art/ground.png" width="192" height="128"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="600"/>
   <frame tileid="1" duration="600"/>
  </animation>
 </tile>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="600"/>
   <frame tileid="3" duration="600"/>
  </animation>
 </tile>
 <tile id="18">
  <animation>
   <frame tileid="18" duration="600"/>
   <frame tileid="19" duration="600"/>
  </animation>
 </tile>
 <tile id="21">
  <animation>
   <frame tileid="21" duration="600"/>
   <frame tileid="22" duration="600"/>
  </animation>
 </tile>
 <tile id="25">
  <animation>
   <frame tileid="25" duration="600"/>
   <frame tileid="26" duration="600"/>
  </animation>
 </tile>
 <tile id="30">
  <animation>
   <frame tileid="30" duration="600"/>
   <frame tileid="31" duration="600"/>
  </animation>
 </tile>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="600"/>
   <frame tileid="33" duration="600"/>
  </animation>
 </tile>
 <tile id="34">
  <animation>
   <frame tileid="34" duration="600"/>
   <frame tileid="35" duration="600"/>
  </animation>
 </tile>
 <tile id="38">
  <animation>
   <frame tileid="38" duration="600"/>
   <frame tileid="39" duration="600"/>
  </animation>
 </tile>
 <tile id="40">
  <animation>
   <frame tileid="40" duration="600"/>
   <frame tileid="41" duration="600"/>
  </animation>
 </tile>
 <tile id="42">
  <animation>
   <frame tileid="42" duration="600"/>
   <frame tileid="43" duration="600"/>
  </animation>
 </tile>
 <tile id="44">
  <animation>
   <frame tileid="44" duration="600"/>
   <frame tileid="45" duration="600"/>
  </animation>
 </tile>
 <tile id="46">
  <animation>
   <frame tileid="46" duration="600"/>
   <frame tileid="47" duration="600"/>
  </animation>
 </tile>
 <tile id="59">
  <animation>
   <frame tileid="59" duration="600"/>
   <frame tileid="60" duration="600"/>
  </animation>
 </tile>
 <tile id="61">
  <animation>
   <frame tileid="61" duration="600"/>
   <frame tileid="62" duration="600"/>
  </animation>
 </tile>
 <tile id="63">
  <animation>
   <frame tileid="63" duration="600"/>
   <frame tileid="64" duration="600"/>
  </animation>
 </tile>
 <tile id="65">
  <animation>
   <frame tileid="65" duration="600"/>
   <frame tileid="66" duration="600"/>
  </animation>
 </tile>
 <tile id="67">
  <animation>
   <frame tileid="67" duration="600"/>
   <frame tileid="68" duration="600"/>
  </animation>
 </tile>
</tileset>
