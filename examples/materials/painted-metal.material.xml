<?xml version="1.0" encoding="UTF-8"?>
<material version="1" effect="stock:effects/pbr.fx">
  <!-- Where the paint has worn away, the ORM map turns the surface to metal. -->
  <texture name="ColourMap" file="stock:textures/panels-colour.png"/>
  <texture name="OrmMap" file="stock:textures/panels-orm.png"/>
  <texture name="NormalMap" file="stock:textures/panels-normal.png"/>
</material>
