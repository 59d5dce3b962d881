<?xml version="1.0" encoding="UTF-8"?>
<!-- Infected. Lower the strength, and the tendrils draw back to the edges. -->
<level version="1" view="5.2 1.5 8.2 1.7 1.5 1.8">
  <sun name="Afternoon" heading="-30" elevation="32" colour="1 0.86 0.66" intensity="1.25"/>
  <prefab name="Square" file="square.level.xml"/>
  <lighting/>
  <model name="Fountain" file="../art/fountain.glb"/>
  <actor name="Guard" file="stock:models/guard.glb" clip="Walk" position="3.6 0 5.2" rotation="0 30 0"/>
  <post name="Infected" effect="stock:effects/post/infected.fx"/>
</level>
