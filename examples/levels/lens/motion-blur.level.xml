<?xml version="1.0" encoding="UTF-8"?>
<!-- The ride and the runners streak, and what stands still is sharp. Play it, or fly the camera. -->
<level version="1" view="3.2 1.6 9.6 -0.3 2.4 0">
  <sun name="Afternoon" heading="-30" elevation="32" colour="1 0.86 0.66" intensity="1.25"/>
  <prefab name="Square" file="square.level.xml"/>
  <lighting/>
  <actor name="Carousel" file="carousel.glb" clip="Spin"/>
  <actor name="Runner" file="stock:models/guard.glb" clip="Run" position="-0.3 0 5.8" rotation="0 -70 0"/>
  <actor name="Robot" file="../../models/robot.actor.xml" clip="Idle" position="3.8 0 4.2" rotation="0 -20 0"/>
  <post name="Shutter" effect="stock:effects/post/motion-blur.fx">
    <param name="Shutter" value="70"/>
    <param name="Longest" value="0.16"/>
  </post>
</level>
