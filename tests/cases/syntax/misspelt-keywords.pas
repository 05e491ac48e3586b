progam demo;
var i: integer;
begn
  for i := 1 to 3 do
    if i = 1 than writeln(1)
    elseif i = 2 then writeln(2);
  whlie i > 0 do dec(i);
end.
