<?xml version="1.0" encoding="UTF-8"?>
<!-- Injured. Lower the strength, and the blood draws back to the edges. -->
<level version="1" view="1.6 0.7 3.9 -0.4 1.6 0">
  <sun name="Afternoon" heading="-30" elevation="32" colour="1 0.86 0.66" intensity="1.25"/>
  <prefab name="Square" file="square.level.xml"/>
  <lighting/>
  <actor name="Golem" file="../art/golem.actor.xml" clip="Walk" position="0 0 0" rotation="0 25 0"/>
  <actor name="Guard" file="stock:models/guard.glb" clip="Run" position="-3.2 0 -2.5" rotation="0 40 0"/>
  <post name="Injured" effect="stock:effects/post/injured.fx"/>
</level>
