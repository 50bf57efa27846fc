mod backprop;
