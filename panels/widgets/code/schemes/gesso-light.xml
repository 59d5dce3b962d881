<?xml version="1.0" encoding="UTF-8"?>
<style-scheme id="gesso-light" name="Gesso light" version="1.0">
  <style name="text" foreground="#303036" background="#ffffff"/>
  <style name="cursor" foreground="#000000"/>
  <style name="selection" foreground="#16161a" background="#bcd8f8"/>
  <style name="current-line" background="#f5f5f6"/>
  <style name="line-numbers" foreground="#a0a0a6" background="#ffffff"/>
  <style name="current-line-number" foreground="#303036" background="#f5f5f6"/>
  <style name="bracket-match" background="#d9d9e0"/>
  <style name="bracket-mismatch" foreground="#c01c28"/>
  <style name="search-match" background="#rgba(246,211,45,0.45)"/>

  <style name="hlsl:comment" foreground="#71767d"/>
  <style name="hlsl:keyword" foreground="#8540b0"/>
  <style name="hlsl:type" foreground="#0f7a78"/>
  <style name="hlsl:intrinsic" foreground="#1f62b8"/>
  <style name="hlsl:semantic" foreground="#8f6400"/>
  <style name="hlsl:state" foreground="#1f62b8"/>
  <style name="hlsl:number" foreground="#b9500f"/>
  <style name="hlsl:string" foreground="#3f7a26"/>
  <style name="hlsl:preprocessor" foreground="#b03a66"/>
  <style name="hlsl:tag" foreground="#8f6400"/>
  <style name="hlsl:tag-key" foreground="#877446"/>
  <style name="hlsl:tag-value" foreground="#3f7a26"/>
</style-scheme>
