<?xml version="1.0" encoding="UTF-8"?>
<!-- Freezing. Lower the strength, and the ice draws back to the edges. -->
<level version="1" view="4.9 1.1 7.9 1.4 1.15 1">
  <sun name="Winter sun" heading="-15" elevation="20" colour="1 0.85 0.7" intensity="1.2" ambient="0.8"/>
  <prefab name="Square" file="square.level.xml"/>
  <lighting/>
  <model name="Fountain" file="../art/fountain.glb"/>
  <actor name="Robot" file="../../models/robot.actor.xml" clip="Idle" position="3.6 0 5.2" rotation="0 35 0"/>
  <post name="Freezing" effect="stock:effects/post/frost.fx"/>
</level>
