package read_test

// Paragraphs for the tests' documents.
const (
	bees = "Honey bees keep their nest at a steady temperature through the winter, and they do so by forming a tight cluster " +
		"in which the workers take turns at the cold outer edge while the others shiver to make heat for the whole colony."
	hives = "Wooden hives lose much more heat than the hollow trees in which wild colonies live, so keepers in cold regions " +
		"wrap them in insulation and narrow the entrance, which also keeps out the mice that look for shelter in autumn."
	nectar = "In spring the foragers gather nectar from willows and fruit trees, and the stores that they lay down in those " +
		"first warm weeks decide whether the colony will be strong enough to swarm before the middle of the summer."
	mites = "Parasitic mites remain the most common cause of winter losses, because they weaken the young bees that have to " +
		"live until the spring, and they carry several viruses that spread quickly from one apiary to the next one."
	abelhas = "As abelhas mantêm o ninho a uma temperatura constante durante o inverno, e fazem isso formando um cacho compacto " +
		"no qual as operárias se revezam na parte mais fria enquanto as outras produzem calor para toda a colônia."
	licence = "This article is licensed under a Creative Commons Attribution 4.0 licence. All rights reserved."
)
