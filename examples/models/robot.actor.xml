<?xml version="1.0" encoding="UTF-8"?>
<actor version="1" model="robot.glb">
  <!-- Chunks that are not named here keep the model's own materials. -->
  <chunk name="Trim" material="../materials/gold.material.xml">
    <param name="Roughness" type="float" value="0.25"/>
  </chunk>
  <clip name="Walk" speed="1.2"/>
  <clip name="Jump" file="robot-jump.glb" loop="false"/>
</actor>
