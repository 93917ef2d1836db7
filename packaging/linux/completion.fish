# The options are read from --help.
for option in (sconce --help 2>/dev/null | string match -rag ' -([a-z]+)')
    complete -c sconce -o $option
end
complete -c sconce -l help -l version -l smoke -l check -l capture
complete -c sconce -o basedir -o userdir -o smokedir -xa '(__fish_complete_directories)'
complete -c sconce -o protocol -xa '15 666 999'
