begin
  writeln('hello);
end.
