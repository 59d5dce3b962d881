<?xml version="1.0" encoding="UTF-8"?>
<!-- A low sun four times as bright as usual. The curve keeps the colour of the walls that it strikes. -->
<level version="1" view="9 1.7 5 -4 3.6 -7">
  <sun name="Low sun" heading="-25" elevation="13" colour="1 0.5 0.2" intensity="4" ambient="0.7"/>
  <prefab name="Square" file="square.level.xml"/>
  <lighting/>
  <model name="Fountain" file="../art/fountain.glb"/>
  <post name="Film" effect="stock:effects/post/tone-map.fx">
    <param name="Exposure" value="-0.8"/>
  </post>
</level>
