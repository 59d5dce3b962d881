<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/pbr.fx">
  <!-- Glaze and brass in one material: the ORM map says which is which. -->
  <texture name="ColourMap" file="stock:textures/tiles-colour.png"/>
  <texture name="OrmMap" file="stock:textures/tiles-orm.png"/>
  <texture name="NormalMap" file="stock:textures/tiles-normal.png"/>
</material>
