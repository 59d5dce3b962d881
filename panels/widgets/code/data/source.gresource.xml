<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/gesso/source">
    <file>source.css</file>
    <file alias="languages/glsl.lang">glsl.lang</file>
    <file alias="languages/hlsl.lang">hlsl.lang</file>
    <file alias="languages/lua.lang">lua.lang</file>
    <file alias="languages/spirv.lang">spirv.lang</file>
    <file alias="languages/xml.lang">xml.lang</file>
  </gresource>
</gresources>
