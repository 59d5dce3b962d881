<?xml version="1.0" encoding="UTF-8"?>
<!-- Drag the time of day in the toolbar; or play, and a day passes in four minutes. -->
<level version="1" view="7.5 1.7 2.6 -6 3.1 -1">
  <sky name="Sky" time="17.75" day-length="4" north="172" clouds="0.36" distance-haze="3"/>
  <terrain name="Mountains" shape="mountains" seed="8" position="-2800 -780 -900" size="12000" resolution="1025" lowest="0" highest="1200" feature-size="2400" collides="false">
    <terrain-layer name="Grass" ground="grass"/>
    <terrain-layer name="Rock" ground="rock" repeat="12" rule="true" slope-from="30"/>
  </terrain>
  <water name="Pool" position="0 -0.41 0" size="9 0.58 5"/>
  <group name="Terrace">
    <box name="Tower" position="1.5 -301.1 0" size="18 600 17" material="art/stone.material.xml" collides="false"/>
    <box position="0 -0.9 0" size="9 0.4 5" material="art/dark-marble.material.xml"/>
    <box position="1.5 -0.5 -5.75" size="19 1 6.5" material="art/paving.material.xml"/>
    <box position="1.5 -0.5 5.75" size="19 1 6.5" material="art/paving.material.xml"/>
    <box position="-6.25 -0.5 0" size="3.5 1 5" material="art/paving.material.xml"/>
    <box position="7.75 -0.5 0" size="6.5 1 5" material="art/paving.material.xml"/>
    <model file="art/balustrade.glb" position="-7.7 0 -6" rotation="0 90 0"/>
    <model file="art/balustrade.glb" position="-7.7 0 -2" rotation="0 90 0"/>
    <model file="art/balustrade.glb" position="-7.7 0 2" rotation="0 90 0"/>
    <model file="art/balustrade.glb" position="-7.7 0 6" rotation="0 90 0"/>
    <model file="art/arch.glb" position="-5 0 -6"/>
    <model file="art/arch.glb" position="-1 0 -6"/>
    <model file="art/arch.glb" position="3 0 -6"/>
    <prefab file="torch.level.xml" position="-3 2 -5.6"/>
    <prefab file="torch.level.xml" position="1 2 -5.6"/>
    <model file="art/cypress.glb" position="-6.3 0 5.4" collides="false"/>
    <model file="art/cypress.glb" position="-3.3 0 6.4" collides="false"/>
    <sphere name="Pearl" position="-1 0.6 3.5" radius="0.6" material="art/pearl.material.xml"/>
  </group>
  <player-start position="7 0 2" rotation="0 -90 0"/>
</level>
