<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title="처음"/>
    <tab type="pages" visible="yes" title="차례" intro="환경 설정과 1부, 2부입니다. 3부와 찾아보기 페이지는 영어로만 제공됩니다."/>
    <tab type="user" visible="yes" title="3부와 전체 차례(영어)" url="../pages.html"/>
    <tab type="user" visible="yes" title="찾아보기(영어)" url="../look-up.html"/>
    <tab type="user" visible="yes" title="common/ 레퍼런스(영어)" url="../files.html"/>
  </navindex>
</doxygenlayout>
