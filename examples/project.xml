<?xml version="1.0" encoding="UTF-8"?>
<project version="1">
  <entity-type name="treasure" label="Treasure" icon="chest" colour="#ffcc4d" model="levels/art/chest.glb" tip="A chest to plunder">
    <property name="gold" type="int" default="50" min="1" max="1000" label="Gold" unit="coins" tip="What it holds"/>
    <property name="lock" type="choice" options="none|key|riddle" label="Lock" tip="What it takes to open it"/>
    <property name="guards" type="entity" refers-to="spawner" label="Guards" tip="Who comes when it is touched"/>
  </entity-type>
</project>
