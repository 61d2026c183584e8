package train

// supervisedRecipes build the models of the published supervised methods.
var supervisedRecipes = []recipe{}
