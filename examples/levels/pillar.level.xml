<?xml version="1.0" encoding="UTF-8"?>
<!-- A prefab. -->
<level version="1">
  <box name="Base" position="0 0.12 0" size="0.56 0.24 0.56" material="art/stone.material.xml"/>
  <box name="Shaft" position="0 1.3 0" size="0.36 2.12 0.36" material="art/stone.material.xml"/>
  <box name="Cap" position="0 2.44 0" size="0.54 0.16 0.54" material="art/stone.material.xml"/>
  <sphere name="Finial" position="0 2.72 0" radius="0.21" material="art/limewash.material.xml"/>
</level>
