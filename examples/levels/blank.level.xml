<?xml version="1.0" encoding="UTF-8"?>
<level version="1">
  <sun name="Sun"/>
  <lighting name="Lighting" occlusion="1"/>
  <agent name="Soldier"/>
  <box name="Floor" position="0 -0.5 0" size="30 1 30" colour="0.36 0.37 0.39"/>
  <player-start name="Start" position="0 0 8" rotation="0 180 0"/>
</level>
