<?xml version="1.0" encoding="UTF-8"?>
<actor version="1" model="golem.glb" scale="1.45">
  <clip name="Idle" speed="0.3"/>
</actor>
