<?xml version="1.0" encoding="UTF-8"?>
<!-- Rails, eaves and arches, without the effect on the left and with it on the right. The stairs show while the camera
     moves, and in render with one sample; more samples smooth both halves. -->
<level version="1" view="7 4.6 -5.5 -3 4.6 -11">
  <sun name="Afternoon" heading="-30" elevation="32" colour="1 0.86 0.66" intensity="1.25"/>
  <prefab name="Square" file="square.level.xml"/>
  <lighting/>
  <actor name="Sentry" file="stock:models/guard.glb" clip="Idle" position="1 4 -10.8" rotation="0 0 0"/>
  <post name="Smooth edges" effect="stock:effects/post/antialiasing.fx">
    <param name="Wipe" value="0.5"/>
  </post>
  <post name="Loupe" effect="loupe.fx"/>
</level>
