<?xml version="1.0" encoding="UTF-8"?>
<level version="1">
  <ocean name="Ebb" level="-3" enabled="false"/>
  <ocean name="Sea" level="1.5" enabled="true" wind-speed="10" wind-heading="-45" fetch="50" choppiness="0.7" seed="4" shallow-colour="0.1 0.5 0.4" deep-colour="0 0.03 0.05" clarity="12" foam="1.5" caustics="0.5" material="stock:effects/level/ocean.fx"/>
</level>
