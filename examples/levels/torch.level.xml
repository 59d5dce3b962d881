<?xml version="1.0" encoding="UTF-8"?>
<!-- A prefab. It hangs on a wall behind it. -->
<level version="1">
  <model name="Bracket" file="art/torch.glb" collides="false"/>
  <particles name="Flame" file="art/flame.particles.xml" position="0 0.45 0.3"/>
  <light name="Glow" position="0 0.6 0.7" colour="1 0.45 0.14" intensity="2.5" range="5.5" shadows="true"/>
</level>
