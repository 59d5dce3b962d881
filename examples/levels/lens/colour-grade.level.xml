<?xml version="1.0" encoding="UTF-8"?>
<!-- Teal shadows and amber highlights, as in a film poster. -->
<level version="1" view="-6.5 1.5 9.5 -2.6 3.5 -4">
  <sun name="Afternoon" heading="-30" elevation="32" colour="1 0.86 0.66" intensity="1.25"/>
  <prefab name="Square" file="square.level.xml"/>
  <lighting/>
  <model name="Fountain" file="../art/fountain.glb"/>
  <post name="Grade" effect="stock:effects/post/colour-grade.fx">
    <param name="Contrast" value="1.45"/>
    <param name="Saturation" value="0.85"/>
    <param name="Lift" value="0.36 0.55 0.6"/>
    <param name="Gamma" value="0.46 0.51 0.52"/>
    <param name="Gain" value="0.68 0.5 0.3"/>
    <param name="Vignette" value="0.55"/>
  </post>
</level>
