<?xml version="1.0" encoding="UTF-8"?>
<style-scheme id="gesso-dark" name="Gesso dark" version="1.0">
  <style name="text" foreground="#d8d8dc" background="#1e1e1e"/>
  <style name="cursor" foreground="#ffffff"/>
  <style name="selection" foreground="#ffffff" background="#33547d"/>
  <style name="current-line" background="#272728"/>
  <style name="line-numbers" foreground="#68686d" background="#1e1e1e"/>
  <style name="current-line-number" foreground="#d8d8dc" background="#272728"/>
  <style name="bracket-match" background="#46464d"/>
  <style name="bracket-mismatch" foreground="#ff7b63"/>
  <style name="search-match" background="#rgba(229,181,62,0.30)"/>

  <style name="hlsl:comment" foreground="#85898f"/>
  <style name="hlsl:keyword" foreground="#c9a0e8"/>
  <style name="hlsl:type" foreground="#6cc7c0"/>
  <style name="hlsl:intrinsic" foreground="#82b4f0"/>
  <style name="hlsl:semantic" foreground="#e3c078"/>
  <style name="hlsl:state" foreground="#82b4f0"/>
  <style name="hlsl:number" foreground="#eba37a"/>
  <style name="hlsl:string" foreground="#a5cb8b"/>
  <style name="hlsl:preprocessor" foreground="#dd93ab"/>
  <style name="hlsl:tag" foreground="#e3c078"/>
  <style name="hlsl:tag-key" foreground="#ad9a70"/>
  <style name="hlsl:tag-value" foreground="#a5cb8b"/>
</style-scheme>
