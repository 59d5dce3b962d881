<?xml version="1.0" encoding="UTF-8"?>
<!-- No sun and no lamps: a panorama lights it through spherical harmonics, and occlusion darkens the creases. -->
<level version="1" view="3.3 3.4 5.6 -0.4 0.9 -1.3">
  <sun name="Sun" intensity="0"/>
  <lighting name="Lighting" occlusion="1.4" occlusion-reach="2" environment="stock:environments/studio.env" environment-rotation="10" environment-strength="1.45"/>
  <box name="Floor" position="0 -0.5 0" size="60 1 60" material="art/limewash.material.xml"/>
  <group name="Walls">
    <box position="2 4 -4" size="14 8 0.6" material="art/limewash.material.xml"/>
    <box position="-4.7 4 2.3" size="0.6 8 12" material="art/terracotta.material.xml"/>
  </group>
  <group name="Stairs">
    <box position="-3.6 0.15 1.2" size="1.6 0.3 0.45" material="art/limewash.material.xml"/>
    <box position="-3.6 0.3 0.75" size="1.6 0.6 0.45" material="art/limewash.material.xml"/>
    <box position="-3.6 0.45 0.3" size="1.6 0.9 0.45" material="art/limewash.material.xml"/>
    <box position="-3.6 0.6 -0.15" size="1.6 1.2 0.45" material="art/limewash.material.xml"/>
    <box position="-3.6 0.75 -0.6" size="1.6 1.5 0.45" material="art/limewash.material.xml"/>
    <box position="-3.6 0.9 -1.05" size="1.6 1.8 0.45" material="art/limewash.material.xml"/>
    <box position="-3.6 1.05 -1.5" size="1.6 2.1 0.45" material="art/limewash.material.xml"/>
    <box position="-3.6 1.2 -2.71" size="1.6 2.4 1.98" material="art/limewash.material.xml"/>
  </group>
  <group name="Shelves" position="0.9 0 -3.3">
    <box position="0 1.4 0" size="0.14 2.8 0.8" material="art/limewash.material.xml"/>
    <box position="1.1 1.4 0" size="0.14 2.8 0.8" material="art/limewash.material.xml"/>
    <box position="2.2 1.4 0" size="0.14 2.8 0.8" material="art/limewash.material.xml"/>
    <box position="3.3 1.4 0" size="0.14 2.8 0.8" material="art/limewash.material.xml"/>
    <box position="1.65 0.07 0" size="3.44 0.14 0.78" material="art/limewash.material.xml"/>
    <box position="1.65 0.97 0" size="3.44 0.14 0.78" material="art/limewash.material.xml"/>
    <box position="1.65 1.87 0" size="3.44 0.14 0.78" material="art/limewash.material.xml"/>
    <box position="1.65 2.77 0" size="3.44 0.14 0.78" material="art/limewash.material.xml"/>
    <sphere position="0.55 1.34 0.05" radius="0.3" material="art/terracotta.material.xml"/>
    <sphere position="2.75 2.24 0.05" radius="0.3" material="art/jade.material.xml"/>
    <sphere position="1.65 0.46 0.05" radius="0.32" material="../materials/gold.material.xml"/>
  </group>
  <group name="Pile" position="1.25 0 0.6" rotation="0 12 0">
    <sphere position="-0.72 0.36 -0.72" radius="0.36" material="art/limewash.material.xml"/>
    <sphere position="-0.72 0.36 0" radius="0.36" material="art/limewash.material.xml"/>
    <sphere position="-0.72 0.36 0.72" radius="0.36" material="art/limewash.material.xml"/>
    <sphere position="0 0.36 -0.72" radius="0.36" material="art/limewash.material.xml"/>
    <sphere position="0 0.36 0" radius="0.36" material="art/limewash.material.xml"/>
    <sphere position="0 0.36 0.72" radius="0.36" material="art/limewash.material.xml"/>
    <sphere position="0.72 0.36 -0.72" radius="0.36" material="art/limewash.material.xml"/>
    <sphere position="0.72 0.36 0" radius="0.36" material="art/limewash.material.xml"/>
    <sphere position="0.72 0.36 0.72" radius="0.36" material="art/limewash.material.xml"/>
    <sphere position="-0.36 0.87 -0.36" radius="0.36" material="art/limewash.material.xml"/>
    <sphere position="-0.36 0.87 0.36" radius="0.36" material="art/limewash.material.xml"/>
    <sphere position="0.36 0.87 -0.36" radius="0.36" material="art/limewash.material.xml"/>
    <sphere position="0.36 0.87 0.36" radius="0.36" material="art/limewash.material.xml"/>
    <sphere position="0 1.38 0" radius="0.36" material="art/terracotta.material.xml"/>
  </group>
  <sphere position="-1.85 0.85 -2.3" radius="0.85" material="../materials/gold.material.xml"/>
  <box rotation="0 15 0" position="-1.5 0.35 1.5" size="0.7 0.7 0.7" material="art/jade.material.xml"/>
  <sphere position="-1.5 0.96 1.5" radius="0.26" material="art/limewash.material.xml"/>
</level>
