<?xml version="1.0" encoding="UTF-8"?>
<!-- A prefab: a string of bulbs 12 m long, which hangs from its two ends. -->
<level version="1">
  <sphere position="-5.5 -0.25 0" radius="0.055" material="amber-bulb.material.xml" collides="false"/>
  <sphere position="-4.5 -0.55 0" radius="0.055" material="red-bulb.material.xml" collides="false"/>
  <sphere position="-3.5 -0.80 0" radius="0.055" material="amber-bulb.material.xml" collides="false"/>
  <sphere position="-2.5 -0.98 0" radius="0.055" material="blue-bulb.material.xml" collides="false"/>
  <sphere position="-1.5 -1.10 0" radius="0.055" material="amber-bulb.material.xml" collides="false"/>
  <sphere position="-0.5 -1.16 0" radius="0.055" material="green-bulb.material.xml" collides="false"/>
  <sphere position="0.5 -1.16 0" radius="0.055" material="amber-bulb.material.xml" collides="false"/>
  <sphere position="1.5 -1.10 0" radius="0.055" material="red-bulb.material.xml" collides="false"/>
  <sphere position="2.5 -0.98 0" radius="0.055" material="amber-bulb.material.xml" collides="false"/>
  <sphere position="3.5 -0.80 0" radius="0.055" material="blue-bulb.material.xml" collides="false"/>
  <sphere position="4.5 -0.55 0" radius="0.055" material="amber-bulb.material.xml" collides="false"/>
  <sphere position="5.5 -0.25 0" radius="0.055" material="green-bulb.material.xml" collides="false"/>
  <box position="-5 -0.33 0" rotation="0 0 -17.0" size="2.09 0.015 0.015" colour="0.02 0.02 0.02" collides="false"/>
  <box position="-3 -0.81 0" rotation="0 0 -10.4" size="2.03 0.015 0.015" colour="0.02 0.02 0.02" collides="false"/>
  <box position="-1 -1.06 0" rotation="0 0 -3.5" size="2.00 0.015 0.015" colour="0.02 0.02 0.02" collides="false"/>
  <box position="1 -1.06 0" rotation="0 0 3.5" size="2.00 0.015 0.015" colour="0.02 0.02 0.02" collides="false"/>
  <box position="3 -0.81 0" rotation="0 0 10.4" size="2.03 0.015 0.015" colour="0.02 0.02 0.02" collides="false"/>
  <box position="5 -0.33 0" rotation="0 0 17.0" size="2.09 0.015 0.015" colour="0.02 0.02 0.02" collides="false"/>
  <light name="Glow" position="0 -1.4 0" colour="1 0.6 0.3" intensity="4" range="9"/>
</level>
