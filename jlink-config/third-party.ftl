<#-- The list of libraries that packages and bundles ship. license-maven-plugin fills it in from their POMs. -->
Third-party software in Pintail
===============================

Pintail uses the libraries below, each under its own licence. A bundle holds only some of them. The licence texts and notices
that their makers put in the jars are also in the folder 'licenses' beside this file. A package's Java runtime has its own
in its folder 'legal'.
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>

${library.groupId}:${library.artifactId}:${library.version}
<#if library.organization?? && library.organization.name??>
  By:      ${library.organization.name}
</#if>
<#if library.url??>
  Home:    ${library.url}
</#if>
<#if library.scm?? && library.scm.url??>
  Source:  ${library.scm.url}
</#if>
<#list library.licenses as licence>
  Licence: ${licence.name!""}<#if licence.url??>, ${licence.url}</#if>
<#else>
  Licence: ${entry.getValue()?join(", ")}
</#list>
</#list>
