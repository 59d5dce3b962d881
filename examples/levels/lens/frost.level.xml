<?xml version="1.0" encoding="UTF-8"?>
<!-- Freezing. Lower the strength, and the ice draws back to the edges. -->
<level version="1" view="5.4 1.3 8.6 1.3 1.6 1">
  <sun name="Winter sun" heading="-50" elevation="16" colour="1 0.85 0.75" intensity="0.7" ambient="0.6"/>
  <prefab name="Square" file="square.level.xml"/>
  <lighting/>
  <model name="Fountain" file="../art/fountain.glb"/>
  <actor name="Robot" file="../../models/robot.actor.xml" clip="Idle" position="3.6 0 5.2" rotation="0 35 0"/>
  <post name="Freezing" effect="stock:effects/post/frost.fx"/>
</level>
