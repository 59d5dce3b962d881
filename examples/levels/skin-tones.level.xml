<?xml version="1.0" encoding="UTF-8"?>
<!-- Five instances of one skin material. The lamp behind the busts shines through their ears. -->
<level version="1" view="0 2.4 4.1 0 2.3 0">
  <sun name="Key" heading="-10" elevation="27" colour="1 0.96 0.92" intensity="0.9" ambient="0.7"/>
  <lighting name="Studio" environment="stock:environments/studio.env" environment-strength="0.85" occlusion="0"/>
  <box name="Floor" position="0 -0.5 0" size="30 1 16" material="art/slate.material.xml"/>
  <box name="Wall" position="0 5 -7" size="30 10 0.5" material="art/slate.material.xml"/>
  <light name="Wash" kind="spot" position="0 3 -2" rotation="0 180 0" angle="150" colour="0.25 0.7 1" intensity="110" range="16"/>
  <light name="Back light" kind="spot" position="0 2.6 -6.4" angle="80" colour="1 0.9 0.8" intensity="55" range="14" shadows="true"/>
  <group name="Fair" position="-2.15 0 0" rotation="0 14 0">
    <box name="Fair plinth" position="0 0.5 -0.1" size="1.25 1 0.95" material="art/slate.material.xml"/>
    <actor name="Fair bust" file="art/skin-fair.actor.xml" position="0 2 0"/>
  </group>
  <group name="Light" position="-1.22 0 -0.9" rotation="0 7 0">
    <box name="Light plinth" position="0 0.85 -0.1" size="1.25 1.7 0.95" material="art/slate.material.xml"/>
    <actor name="Light bust" file="art/skin-light.actor.xml" position="0 2.7 0"/>
  </group>
  <group name="Tan" position="0 0 0" rotation="0 0 0">
    <box name="Tan plinth" position="0 0.5 -0.1" size="1.25 1 0.95" material="art/slate.material.xml"/>
    <actor name="Tan bust" file="art/skin-tan.actor.xml" position="0 2 0"/>
  </group>
  <group name="Brown" position="1.22 0 -0.9" rotation="0 -7 0">
    <box name="Brown plinth" position="0 0.85 -0.1" size="1.25 1.7 0.95" material="art/slate.material.xml"/>
    <actor name="Brown bust" file="art/skin-brown.actor.xml" position="0 2.7 0"/>
  </group>
  <group name="Dark" position="2.15 0 0" rotation="0 -14 0">
    <box name="Dark plinth" position="0 0.5 -0.1" size="1.25 1 0.95" material="art/slate.material.xml"/>
    <actor name="Dark bust" file="art/skin-dark.actor.xml" position="0 2 0"/>
  </group>
</level>
