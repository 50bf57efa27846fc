mod hopfield;
