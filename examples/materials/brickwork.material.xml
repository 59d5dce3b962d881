<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/pbr.fx">
  <!-- Drag the light low to see what the normal map does. -->
  <param name="Bumpiness" type="float" value="1.3"/>
  <texture name="ColourMap" file="stock:textures/bricks-colour.png"/>
  <texture name="OrmMap" file="stock:textures/bricks-orm.png"/>
  <texture name="NormalMap" file="stock:textures/bricks-normal.png"/>
</material>
