<?xml version="1.0" encoding="UTF-8"?>
<!-- Sunken ruins, seen from beneath. Look up for Snell's window, and rise through the surface for the waterline. -->
<level version="1" view="0.5 -2.6 10.5 0 -2.2 0">
  <sky name="Sky" time="13" north="0"/>
  <ocean name="Sea" wind-speed="6" fetch="10" clarity="70" shallow-colour="0.1 0.45 0.6"/>
  <terrain name="Seabed" position="0 -5.6 0" shape="hills" seed="2" size="256" resolution="257" lowest="0" highest="5" feature-size="30">
    <terrain-layer name="Sand" ground="sand" tint="1.15 1.2 1.3"/>
  </terrain>
  <model name="Arch" file="art/arch.glb" position="-2 -5.2 -3" rotation="4 25 -5"/>
  <model name="Tower" file="art/tower.glb" position="9 -5.6 -16" rotation="0 20 6"/>
  <model name="Chest" file="art/chest.glb" position="0.6 -4.75 3.5" rotation="5 -30 0"/>
  <group name="Coral 1" position="-4 -5 3">
    <sphere position="0.0 0.3 0.0" radius="0.90" material="art/terracotta.material.xml"/>
    <sphere position="0.1 0.2 1.2" radius="0.56" material="art/stone.material.xml"/>
    <sphere position="-1.4 0.2 0.2" radius="0.65" material="art/jade.material.xml"/>
    <sphere position="-0.3 0.2 -1.3" radius="0.62" material="art/limewash.material.xml"/>
    <sphere position="1.0 0.1 -0.3" radius="0.26" material="art/terracotta.material.xml"/>
  </group>
  <group name="Coral 2" position="3.5 -5 1">
    <sphere position="0.0 0.3 0.0" radius="0.90" material="art/stone.material.xml"/>
    <sphere position="-1.0 0.2 0.7" radius="0.72" material="art/jade.material.xml"/>
    <sphere position="-0.6 0.2 -0.7" radius="0.70" material="art/limewash.material.xml"/>
    <sphere position="0.7 0.1 -0.7" radius="0.48" material="art/terracotta.material.xml"/>
    <sphere position="0.9 0.2 0.8" radius="0.52" material="art/stone.material.xml"/>
  </group>
  <group name="Coral 3" position="-7 -5 -5">
    <sphere position="-0.0 0.3 0.0" radius="0.90" material="art/jade.material.xml"/>
    <sphere position="-0.9 0.1 -0.3" radius="0.26" material="art/limewash.material.xml"/>
    <sphere position="0.4 0.1 -1.3" radius="0.39" material="art/terracotta.material.xml"/>
    <sphere position="0.9 0.2 0.2" radius="0.63" material="art/stone.material.xml"/>
    <sphere position="-0.1 0.2 0.9" radius="0.65" material="art/jade.material.xml"/>
  </group>
  <group name="Coral 4" position="7 -5 -6">
    <sphere position="-0.0 0.3 0.0" radius="0.90" material="art/limewash.material.xml"/>
    <sphere position="-0.2 0.2 -0.9" radius="0.56" material="art/terracotta.material.xml"/>
    <sphere position="1.3 0.1 -0.4" radius="0.25" material="art/stone.material.xml"/>
    <sphere position="0.3 0.1 0.9" radius="0.35" material="art/jade.material.xml"/>
    <sphere position="-1.2 0.2 0.5" radius="0.74" material="art/limewash.material.xml"/>
  </group>
</level>
