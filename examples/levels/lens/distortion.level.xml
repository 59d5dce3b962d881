<?xml version="1.0" encoding="UTF-8"?>
<!-- A blast spreads from the robot, seen through a wide lens. -->
<level version="1" view="1.5 0.8 0.9 1 0.85 -3">
  <sun name="Evening" heading="-40" elevation="14" colour="1 0.75 0.5" intensity="0.8" ambient="0.5"/>
  <prefab name="Square" file="square.level.xml"/>
  <lighting/>
  <actor name="Robot" file="../../models/robot.actor.xml" clip="Wave" position="1 0 -3" rotation="0 10 0"/>
  <light name="Key" position="0.2 1.9 -1.2" colour="0.7 0.85 1" intensity="4" range="5"/>
  <post name="Blast" effect="stock:effects/post/distortion.fx">
    <param name="Barrel" value="0.7"/>
    <param name="Fringes" value="0.3"/>
    <param name="Shock" value="0.8"/>
    <param name="RingRadius" value="0.38"/>
  </post>
</level>
