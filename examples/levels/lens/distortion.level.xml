<?xml version="1.0" encoding="UTF-8"?>
<!-- A blast spreads from the golem, seen through a wide lens. -->
<level version="1" view="2.6 1.5 5.5 0 1.6 0">
  <sun name="Afternoon" heading="-30" elevation="32" colour="1 0.86 0.66" intensity="1.25"/>
  <prefab name="Square" file="square.level.xml"/>
  <lighting/>
  <actor name="Golem" file="../art/golem.actor.xml" clip="Walk" position="0 0 0" rotation="0 25 0"/>
  <post name="Blast" effect="stock:effects/post/distortion.fx">
    <param name="Barrel" value="0.5"/>
    <param name="Fringes" value="0.35"/>
    <param name="Shock" value="0.45"/>
    <param name="RingRadius" value="0.36"/>
  </post>
</level>
