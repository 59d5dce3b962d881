<?xml version="1.0" encoding="UTF-8"?>
<!-- A prefab: the square at night, with a fountain under strings of bulbs. -->
<level version="1" view="7 2 9 -2 2 -4">
  <prefab name="Square" file="square.level.xml"/>
  <model name="Fountain" file="../art/fountain.glb"/>
  <box name="Mast" position="0 4.3 0" size="0.08 3.4 0.08" colour="0.03 0.03 0.03"/>
  <prefab file="festoon.level.xml" position="5.64 5.45 2.05" rotation="0 -20 -4.3"/>
  <prefab file="festoon.level.xml" position="5.64 5.45 -2.05" rotation="0 20 -4.3"/>
  <prefab file="festoon.level.xml" position="2.82 5.45 -5.30" rotation="0 62 -4.3"/>
  <prefab file="festoon.level.xml" position="-2.54 5.45 -5.44" rotation="0 115 -4.3"/>
  <prefab file="festoon.level.xml" position="-5.64 5.45 -2.05" rotation="0 160 -4.3"/>
  <prefab file="festoon.level.xml" position="-5.44 5.45 2.54" rotation="0 205 -4.3"/>
  <prefab file="festoon.level.xml" position="-1.55 5.45 5.80" rotation="0 255 -4.3"/>
  <prefab file="festoon.level.xml" position="-5 4 -9.6"/>
  <prefab file="festoon.level.xml" position="7 4 -9.6"/>
</level>
