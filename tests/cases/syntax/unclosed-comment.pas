begin
  { the set {1, 2 is small }
  writeln(1);
end.
