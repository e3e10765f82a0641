<?xml version="1.0" encoding="UTF-8"?>
<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title=""/>
    <tab type="pages" visible="yes" title="" intro=""/>
    <tab type="filelist" visible="yes" title="Reference of common/"
         intro="One header for each taught concept, and the plumbing that any chapter may use."/>
    <tab type="classlist" visible="yes" title="Types of common/"
         intro="The types that the helpers take and return."/>
  </navindex>
</doxygenlayout>
