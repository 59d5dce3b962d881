<?xml version="1.0" encoding="UTF-8"?>
<!-- The lens is focused on the robot, so each bulb behind it becomes a disc. -->
<level version="1" view="4.75 1.05 9.3 3.3 1.42 6.6">
  <sun name="Dusk" heading="-60" elevation="8" colour="0.5 0.6 1" intensity="0.08" ambient="0.16"/>
  <prefab name="Fair" file="fair.level.xml"/>
  <lighting/>
  <actor name="Robot" file="../../models/robot.actor.xml" clip="Wave" position="4.2 0 7.6" rotation="0 42 0"/>
  <light name="Key" position="6.2 2.2 8.4" colour="1 0.8 0.6" intensity="4" range="6"/>
  <light name="Rim" position="3.8 2 6.2" colour="0.3 0.6 1" intensity="3" range="4"/>
  <model name="Barrel" file="../art/barrel.glb" position="4.3 0 9.1" scale="0.85 0.85 0.85"/>
  <model name="Lantern" file="../../models/lantern.glb" position="4.3 0.87 9.05"/>
  <post name="Lens" effect="stock:effects/post/depth-of-field.fx">
    <param name="Focus" value="1.75"/>
    <param name="Aperture" value="75"/>
  </post>
</level>
