<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="cavern" tilewidth="32" tileheight="32" tilecount="24" columns="8">
 <image source="cavern-tiles.png" width="256" height="96"/>
 <tile id="0">
  <properties>
   <property name="material" value="rock"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="material" value="rock"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="material" value="moss"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="material" value="moss"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 32,0 32,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <properties>
   <property name="material" value="moss"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 32,16 32,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <properties>
   <property name="material" value="moss"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 32,0 32,32 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <properties>
   <property name="material" value="rock"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 32,0 32,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <properties>
   <property name="material" value="ice"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="material" value="lava"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="32" height="24"/>
  </objectgroup>
  <animation>
   <frame tileid="8" duration="400"/>
   <frame tileid="9" duration="400"/>
  </animation>
 </tile>
 <tile id="9">
  <properties>
   <property name="material" value="lava"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="32" height="24"/>
  </objectgroup>
 </tile>
 <tile id="10">
  <properties>
   <property name="material" value="lava"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="material" value="wood"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="32" height="8"/>
  </objectgroup>
 </tile>
 <tile id="12">
  <properties>
   <property name="material" value="bouncy"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,32 0,20 8,8 24,8 32,20 32,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="16" type="coin"/>
 <tile id="17" type="door"/>
 <tile id="18" type="switch"/>
</tileset>
