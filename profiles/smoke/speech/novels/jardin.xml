<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<p>Mme Vidal taillait ses rosiers quand le facteur poussa la grille.</p>
<p>— Avez-vous une lettre pour moi ? demanda-t-elle.</p>
<p>— J'en ai deux, madame, répondit le facteur. Elles viennent de Lyon.</p>
<p>Elle les prit, les regarda, et les mit dans sa poche.</p>
<p>« Mon fils veut encore de l'argent », pensa-t-elle.</p>
<p>Le facteur salua, puis il s'en alla.</p>
</body></text></TEI>
