<?xml version="1.0" encoding="UTF-8"?>
<material version="1" parent="gold.material.xml">
  <!-- An instance: it holds only what differs from its parent. -->
  <define name="USE_ORM_MAP" value="1"/>
  <define name="USE_NORMAL_MAP" value="1"/>
  <param name="BaseColour" type="float4" value="0.95 0.42 0.24 1"/>
  <param name="Roughness" type="float" value="0.85"/>
  <texture name="OrmMap" file="stock:textures/hammered-orm.png"/>
  <texture name="NormalMap" file="stock:textures/hammered-normal.png"/>
</material>
