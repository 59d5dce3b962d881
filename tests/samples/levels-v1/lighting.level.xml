<?xml version="1.0" encoding="UTF-8"?>
<level version="1">
  <lighting name="Lighting" way="deferred"/>
  <light name="Bulb" position="0 2 0"/>
</level>
